layout(location = 0) in vec2 position; // Points from the top left.
layout(location = 1) in vec4 paint;
layout(location = 2) in uvec3 lettering; // As in FlatVertex.

out vec4 tint;
out vec2 inGlyph;
flat out uvec2 glyph;

// The digits 0 to 9, five dots by seven, a row to each five bits. Entry 0 is solid.
const uvec2 glyphs[11] = uvec2[](
    uvec2(0xfffffu, 0x7fffu), uvec2(0x8c62eu, 0x3a31u), uvec2(0x210c4u, 0x3884u), uvec2(0x4422eu, 0x7c44u),
    uvec2(0x6422eu, 0x3a30u), uvec2(0x4a988u, 0x211fu), uvec2(0x83c3fu, 0x3a30u), uvec2(0x7844cu, 0x3a31u),
    uvec2(0x2221fu, 0x0844u), uvec2(0x7462eu, 0x3a31u), uvec2(0xf462eu, 0x1910u));

void main()
{
    tint = paint;
    glyph = glyphs[lettering.x];
    inGlyph = vec2(lettering.yz);
    gl_Position = vec4((position / viewSize.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
