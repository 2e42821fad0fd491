layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facet;
layout(location = 2) in vec4 paint;  // a: 1 tints the team's colour.
layout(location = 3) in vec3 pivot;
layout(location = 4) in vec4 turns;  // Radians: at full stride, on guard, wound up, and at the blow.
layout(location = 5) in vec3 motion; // Metres of thrust, radians a second of spin, and flutter.

// As Figure in src/render/figure.hpp.
layout(location = 6) in vec4 placement; // The base, and the heading.
layout(location = 7) in vec4 team;      // a: how much lighter he is drawn.
layout(location = 8) in vec4 pose;      // Stride, phase, guard and beat.
layout(location = 9) in vec2 carriage;  // Lean and scale.

uniform float silhouette; // 1 or 0.

out vec3 place;
out vec3 unlit;
flat out vec3 normal;
flat out vec3 sunlit;

mat2 turning(float angle)
{
    float cosine = cos(angle);
    float sine = sin(angle);
    return mat2(cosine, sine, -sine, cosine);
}

void main()
{
    float stride = sin(eye.w * 11.0 + pose.y) * pose.x;
    float angle = dot(turns, vec4(stride, pose.z, max(-pose.w, 0.0), max(pose.w, 0.0))) + motion.y * eye.w * step(0.05, pose.x);
    mat2 joint = turning(-angle);
    mat2 lean = turning(-carriage.x);
    mat2 heading = turning(placement.w);

    vec3 point = position - pivot;
    point.z += sin(point.x * 2.5 - eye.w * 5.0 + pose.y) * motion.z * point.x;
    point.yz = joint * point.yz;
    point += pivot + vec3(0.0, abs(stride) * 0.05, -motion.x * pose.w);
    point.yz = lean * point.yz;
    point.xz = heading * point.xz;
    place = placement.xyz + point * carriage.y;

    normal = facet;
    normal.yz = lean * (joint * normal.yz);
    normal.xz = heading * normal.xz;

    // Darker toward the feet, as between the men of a rank.
    vec3 surface = paint.rgb * mix(vec3(1.0), team.rgb, paint.a) * (1.0 - team.a) * mix(0.8, 1.12, min(position.y / 1.5, 1.0));
    float haze = hazeAt(place);
    unlit = mix(surface * skylightOn(normal) * 1.1 + team.a, horizon.rgb, haze);
    sunlit = surface * sunlightOn(normal) * (1.0 - haze);
#if QUALITY == 0
    sunlit *= sunshineAt(placement.xyz + vec3(0.0, max(point.y, 1.0), 0.0), normal, groundAt(placement.xz));
#endif

    // A silhouette is tested as if it were nearer, so that a step in front of his feet does not count as hiding him.
    unlit = mix(unlit, mix(team.rgb, vec3(1.0), 0.35 + team.a), silhouette);
    sunlit *= 1.0 - silhouette;
    gl_Position = worldToClip * vec4(place + normalize(eye.xyz - place) * 1.5 * silhouette, 1.0);
}
