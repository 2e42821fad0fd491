in vec2 onFace;
flat in vec4 tint;
flat in float fill;

uniform float opacity;

out vec4 colour;

void main()
{
    vec2 pixelsInside = (1.0 - abs(onFace)) / fwidth(onFace);
    float edge = 1.0 - smoothstep(0.6, fill > 0.0 ? 1.2 : 2.6, min(pixelsInside.x, pixelsInside.y));
    colour = vec4(tint.rgb, tint.a * opacity * max(edge, fill));
}
