in vec3 insideBlock;
in vec3 light;
in float haze;
flat in vec3 topColour;
flat in vec3 faceColour;

out vec4 colour;

void main()
{
    vec3 block = floor(insideBlock);
    vec3 mixed = fract(block * vec3(0.1031, 0.1030, 0.0973));
    mixed += dot(mixed, mixed.yzx + 33.33);
    float chance = fract((mixed.x + mixed.y) * mixed.z);

    // The top's colour runs a little way down the sides, as turf does, and high ground is paler.
    vec3 surface = insideBlock.y - block.y > 0.45 ? topColour : faceColour;
    surface *= 0.955 + 0.07 * chance + clamp(block.y, 0.0, 24.0) * vec3(0.011, 0.006, 0.004);
    colour = vec4(mix(underFog(surface * light, insideBlock, 0.3), sky.rgb, haze), 1.0);
}
