#version 330 core
// Put in front of every other shader.

// Laid out as FrameUniforms in src/render/renderer.cpp.
layout(std140) uniform Frame {
    mat4 worldToClip;
    vec4 eye;          // w: seconds of game time
    vec4 sky;          // w: haze for each metre
    vec4 shallowWater; // w: how dark corners are
    vec4 deepWater;
    vec4 viewSize;     // points
    vec4 fogArea;      // The corner of the fog's texture on the ground, and the reciprocal of its size. 0 without fog.
    vec4 materialTops[16];
    vec4 materialSides[16];
};

const vec3 towardSun = normalize(vec3(-0.48, 0.8, 0.36));

// Warm sunlight, and a cooler light from the whole sky.
vec3 lightOn(vec3 normal)
{
    return vec3(0.52, 0.48, 0.39) * max(dot(normal, towardSun), 0.0) + vec3(0.57, 0.6, 0.67) * (0.92 + 0.08 * normal.y);
}

float hazeAt(vec3 position)
{
    float depth = distance(position, eye.xyz) * sky.w;
    return 1.0 - exp(-depth * depth);
}

uniform sampler2D fog;

// Ground that is out of sight is darker and greyer; `least` is how light it stays where nobody has been.
vec3 underFog(vec3 colour, vec3 position, float least)
{
    if (fogArea.z == 0.0) {
        return colour;
    }
    float light = textureLod(fog, (position.xz - fogArea.xy) * fogArea.zw, 0.0).r;
    vec3 grey = vec3(dot(colour, vec3(0.3, 0.5, 0.2))) * vec3(0.85, 0.95, 1.2);
    return mix(grey, colour, 0.35 + 0.65 * light) * mix(least, 1.0, light * light);
}

// The corners of a quad drawn as a strip of four vertices, from -1 to 1.
vec2 stripCorner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}
