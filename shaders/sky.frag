in vec3 way;

out vec4 colour;

// Whether the square of a layer of cloud that lies this way is filled.
float cloudAt(vec3 direction, float height)
{
    vec2 cell = floor(direction.xz / max(direction.y, 0.01) * height + vec2(eye.w * 0.04, 0.0));
    return step(1.08, chanceAt(vec3(floor(cell / vec2(5.0, 3.0)), 3.0)) + 0.3 * chanceAt(vec3(cell, 7.0)));
}

void main()
{
    vec3 direction = normalize(way);
    float nearSun = max(dot(direction, towardSun), 0.0);
    vec3 sky = mix(horizon.rgb, zenith.rgb, sqrt(smoothstep(0.0, 0.6, direction.y)));
    sky += vec3(0.3, 0.22, 0.08) * pow(nearSun, 14.0) + vec3(1.0, 0.95, 0.8) * smoothstep(0.9975, 0.9985, nearSun);

    // A bright layer behind a greyer one gives the clouds a lit side.
    float clearOfHaze = smoothstep(0.04, 0.3, direction.y) * 0.85;
    vec3 clouded = mix(mix(sky, vec3(1.0, 0.99, 0.96), cloudAt(direction, 7.25)), vec3(0.89, 0.92, 0.96), cloudAt(direction, 7.0));
    colour = vec4(mix(sky, clouded, clearOfHaze), 1.0);
}
