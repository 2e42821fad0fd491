in vec4 tint;
in vec2 inGlyph;
flat in uvec2 glyph;

out vec4 colour;

void main()
{
    uvec2 cell = uvec2(clamp(inGlyph, vec2(0.0), vec2(4.0, 6.0)));
    uint bits = cell.y < 4u ? glyph.x : glyph.y;
    colour = vec4(tint.rgb, tint.a * float(bits >> (cell.y % 4u * 5u + cell.x) & 1u));
}
