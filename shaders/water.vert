layout(location = 0) in vec3 position;
layout(location = 1) in uvec2 details; // The depth in blocks, in place of a material.

out vec3 place;
flat out vec4 tint;

void main()
{
    float deepness = clamp((float(details.x) - 1.0) / 6.0, 0.0, 1.0);
    tint = vec4(mix(shallowWater.rgb, deepWater.rgb, deepness), mix(0.5, 1.0, sqrt(deepness)));
    place = position - vec3(0.0, 0.2, 0.0);
    gl_Position = worldToClip * vec4(place, 1.0);
}
