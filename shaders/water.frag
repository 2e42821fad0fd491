in vec3 place;

out vec4 colour;

// A wave from -1 to 1 that costs less than a sine.
vec3 swell(vec3 turns)
{
    vec3 saw = abs(fract(turns) * 2.0 - 1.0);
    return saw * saw * (6.0 - 4.0 * saw) - 1.0;
}

void main()
{
    vec3 toEye = eye.xyz - place;
    float range = length(toEye);
    float nearness = clamp(1.0 - range / 420.0, 0.0, 1.0);

    // The water is in little squares, to suit the blocks.
    vec2 cell = (floor(place.xz * 4.0) + 0.5) / 4.0;
    vec2 inGround = abs((cell - groundArea.xy) * groundArea.zw - 0.5);
    vec4 groundHere = max(inGround.x, inGround.y) > 0.5 ? vec4(0.0, 1.0, 0.5, 0.0) : groundAt(cell);
    float depth = groundHere.g * 8.0;

    vec3 slow = swell(vec3(dot(cell, vec2(0.031, 0.047)), dot(cell, vec2(-0.059, 0.023)), cell.x * 0.013) + eye.w * 0.05);
    vec3 waves = swell(vec3(dot(cell, vec2(0.09, 0.21)), dot(cell, vec2(-0.17, 0.26)), dot(cell, vec2(0.31, 0.07))) +
                       slow * 0.45 + eye.w * vec3(0.21, -0.17, 0.26));
    float crest = (waves.x + waves.y + waves.z) / 3.0;

    float deepness = smoothstep(0.5, 7.5, depth + slow.x * 0.3);
    vec3 water = mix(shallowWater.rgb, deepWater.rgb, deepness) * (1.0 + crest * 0.05 * nearness);
    water += step(0.8, crest) * nearness * nearness * 0.13;

    // A steady line of foam at the shore, and another that runs in toward it.
    float rolling = fract(depth * 0.9 + eye.w * 0.22 + slow.y * 0.35);
    float foam = max(step(depth, 0.78 + crest * 0.22), step(0.86, rolling + crest * 0.1) * clamp(1.9 - depth, 0.0, 0.55));
    float sunshine = sunshineAt(place, vec3(0.0, 1.0, 0.0), groundHere);
    water = mix(water, vec3(0.96, 0.98, 0.97), foam * 0.85) * (0.72 + 0.28 * sunshine);

    float grazing = 1.0 - abs(toEye.y) / range;
    water = mix(water, mix(zenith.rgb, horizon.rgb, grazing), grazing * grazing * grazing * 0.4);
#if QUALITY > 0
    vec3 ripple = normalize(vec3(waves.x - waves.z, 9.0, waves.y + waves.z));
    water += smoothstep(0.985, 0.998, dot(reflect(-towardSun, ripple), toEye / range)) * 0.3 * sunshine * nearness;
#endif

    // The open sea is a few huge quads, so its haze cannot be worked out at the corners.
    float opacity = max(mix(0.55, 1.0, min(deepness * 1.4, 1.0)), foam * 0.9);
    colour = vec4(mix(underFog(water, place), horizon.rgb, hazeAt(place)), opacity);
}
