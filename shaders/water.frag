in vec3 place;
flat in vec4 tint;

out vec4 colour;

void main()
{
    // The open sea is a few huge quads, so its haze cannot be worked out at the corners.
    colour = vec4(mix(underFog(tint.rgb, place, 0.5), sky.rgb, hazeAt(place)), tint.a);
}
