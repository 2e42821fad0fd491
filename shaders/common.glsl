// Put in front of every other shader, after the version and QUALITY: 0 low, 1 medium, 2 high.

// Laid out as FrameUniforms in src/render/frame_uniforms.hpp.
layout(std140) uniform Frame {
    mat4 worldToClip;
    mat4 worldToSun;
    vec4 eye;          // w: seconds of game time
    vec4 viewRight;    // w: points that one metre covers at a depth of one metre
    vec4 viewUp;       // w: pixels to a point
    vec4 viewForward;
    vec4 viewSize;     // points
    vec4 zenith;       // w: haze for each metre
    vec4 horizon;      // w: how dark corners are
    vec4 mist;         // w: how dark shadows are
    vec4 shallowWater; // w: the height of the world's floor
    vec4 deepWater;    // w: metres across one texel of the shadow map
    vec4 groundArea;   // The corner of the ground's texture, and the reciprocal of its size.
    vec4 fogArea;      // The same for the fog's. 0 without fog.
    vec4 materialTops[16];
    vec4 materialSides[16];
};

uniform sampler2D fog;
uniform sampler2D ground; // As GroundTexture::Texel.
uniform sampler2DShadow sunDepths;

const vec3 towardSun = vec3(2.0, 2.0, 1.0) / 3.0; // As in src/render/frame_uniforms.hpp.

float chanceAt(vec3 cell)
{
    vec3 mixed = fract(cell * vec3(0.1171, 0.1361, 0.1097));
    mixed += dot(mixed, mixed.zxy + 29.17);
    return fract((mixed.x + mixed.z) * mixed.y);
}

// A cool light from the whole sky, which reaches into shadows.
vec3 skylightOn(vec3 normal)
{
    return vec3(0.56, 0.62, 0.74) * (0.93 + 0.08 * normal.y - 0.07 * normal.x);
}

vec3 sunlightOn(vec3 normal)
{
    return vec3(0.72, 0.61, 0.38) * max(dot(normal, towardSun), 0.0);
}

vec4 groundAt(vec2 place)
{
    return textureLod(ground, (place - groundArea.xy) * groundArea.zw, 0.0);
}

// How much sun a point gets. The ground's texture has the shadows of the whole terrain, roughly; near the middle of
// the view, the shadow map has them sharp, and the units' too.
float sunshineAt(vec3 point, vec3 normal, vec4 groundHere)
{
    float shade = clamp((shallowWater.w + groundHere.r * 127.5 - point.y) * 1.1, 0.0, 1.0);
#if QUALITY > 0
    vec3 inMap = (worldToSun * vec4(point + normal * deepWater.w * 1.3, 1.0)).xyz;
    float covered = clamp((1.0 - max(abs(inMap.x), abs(inMap.y))) * 10.0, 0.0, 1.0);
    inMap = inMap * 0.5 + 0.5;
#if QUALITY > 1
    vec3 aside = vec3(0.75, 0.3, 0.0) / float(textureSize(sunDepths, 0).x);
    vec3 across = vec3(-aside.y, aside.x, 0.0);
    float lit = (texture(sunDepths, inMap + aside) + texture(sunDepths, inMap - aside) +
                 texture(sunDepths, inMap + across) + texture(sunDepths, inMap - across)) / 4.0;
#else
    float lit = texture(sunDepths, inMap);
#endif
    shade = mix(shade, 1.0 - lit, covered);
#endif
    return 1.0 - shade * mist.w;
}

float hazeAt(vec3 position)
{
    float depth = distance(position, eye.xyz) * zenith.w;
    return 1.0 - exp(-depth * depth);
}

// Ground that is out of sight fades into a blue dusk, in which its shape can still be made out.
vec3 underFog(vec3 colour, vec3 position)
{
    if (fogArea.z == 0.0) {
        return colour;
    }
    float light = textureLod(fog, (position.xz - fogArea.xy) * fogArea.zw, 0.0).r;
    vec3 dusk = mist.rgb * (0.45 + 1.5 * dot(colour, vec3(0.3, 0.5, 0.2)));
    return mix(dusk, colour, 0.08 + 0.92 * light * light);
}

// The corners of a quad drawn as a strip of four vertices, from -1 to 1.
vec2 stripCorner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

// The same for quads drawn as two triangles each.
vec2 quadCorner(int vertex)
{
    return stripCorner(0xda4 >> 2 * (vertex % 6) & 3);
}
