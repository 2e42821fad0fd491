layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint; // a: 1 takes the team's colour.
layout(location = 3) in vec2 joint; // How far it swings, and about what height.

layout(location = 4) in vec4 placement; // The base, and the heading in radians.
layout(location = 5) in vec4 team;      // a: how much lighter it is drawn, under the pointer.
layout(location = 7) in vec2 lean;      // Radians forward, and metres sunk into the ground.
layout(location = 6) in vec2 gait;      // From 0 standing to 1 at full stride, and where in the stride he starts.

uniform float silhouette; // 1 or 0.

flat out vec3 shaded;

vec2 turned(vec2 point, float angle)
{
    return vec2(point.x * cos(angle) - point.y * sin(angle), point.x * sin(angle) + point.y * cos(angle));
}

void main()
{
    float stride = sin(eye.w * 11.0 + gait.y) * gait.x;
    vec3 point = position;
    point.yz = turned(point.yz - vec2(joint.y, 0.0), stride * joint.x * 0.7) + vec2(joint.y, 0.0);
    point.y += abs(stride) * 0.05;
    point.yz = turned(point.yz, -lean.x) - vec2(lean.y, 0.0);
    point.xz = turned(point.xz, placement.w);
    point += placement.xyz;

    vec3 facing = normal;
    facing.xz = turned(facing.xz, placement.w);
    vec3 lit = mix(paint.rgb, team.rgb, paint.a) * lightOn(facing) * 1.08;
    shaded = mix(mix(lit, vec3(1.0), team.a), sky.rgb, hazeAt(point));
    // A silhouette is tested as if it were nearer, so that a step in front of his feet does not count as hiding him.
    shaded = mix(shaded, mix(team.rgb, vec3(1.0), 0.35 + team.a), silhouette);
    point += normalize(eye.xyz - point) * 1.5 * silhouette;
    gl_Position = worldToClip * vec4(point, 1.0);
}
