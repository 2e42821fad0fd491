// A puff is a handful of particles. Where each is follows from the puff's age, so nothing is kept between frames.
layout(location = 0) in vec4 placement; // Where it started, and how far through its life it is.
layout(location = 1) in vec4 paint;
layout(location = 2) in vec3 manner;    // How far it spreads, the size of a particle, and 1 for chips or 0 for dust.

flat out vec4 tint;

void main()
{
    float life = placement.w;
    vec3 seed = floor(placement.xyz * 3.0) + float(gl_VertexID / 6) * vec3(7.0, 13.0, 3.0);
    vec3 chance = vec3(chanceAt(seed), chanceAt(seed + 17.0), chanceAt(seed + 41.0));
    vec3 way = vec3(chance.x * 2.0 - 1.0, 0.3 + chance.y * 0.7, chance.z * 2.0 - 1.0) * manner.x;

    // Chips are thrown and fall; dust slows, rises and swells.
    vec3 thrown = way * vec3(life, life * 4.0, life) - vec3(0.0, manner.x * 3.2 * life * life, 0.0);
    vec3 drifted = way * sqrt(life) * vec3(1.0, 0.7, 1.0);
    float size = manner.y * (0.6 + chance.y * 0.8) * mix(0.5 + life, 1.0 - life * life, manner.z);

    vec2 corner = quadCorner(gl_VertexID) * size;
    vec3 point = placement.xyz + mix(drifted, thrown, manner.z) + viewRight.xyz * corner.x + viewUp.xyz * corner.y;
    tint = vec4(paint.rgb * (0.82 + 0.3 * chance.x), paint.a * mix((1.0 - life) * min(life * 12.0, 1.0), 1.0, manner.z));
    gl_Position = worldToClip * vec4(point, 1.0);
}
