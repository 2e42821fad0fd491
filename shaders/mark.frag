in vec2 offset;
flat in vec4 tint;
flat in uint shape; // As MarkShape.

uniform float opacity;

out vec4 colour;

// 1 in a band that ends at the rim and is never thinner than a pixel and a half.
float band(float reach, float width)
{
    float pixel = fwidth(reach);
    float inner = 1.0 - max(width, 1.5 * pixel) - pixel;
    return smoothstep(inner - pixel, inner + 0.5 * pixel, reach) * (1.0 - smoothstep(1.0 - pixel, 1.0, reach));
}

void main()
{
    vec2 folded = abs(offset);
    float circle = length(offset);
    float square = max(folded.x, folded.y);
    float covers[7] = float[](
        1.0 - smoothstep(0.45, 1.0, circle),
        band(circle, 0.14),
        band(square, 0.05) * step(0.55, min(folded.x, folded.y)),
        band(folded.x + folded.y, 0.18),
        1.0 - smoothstep(1.0 - fwidth(circle), 1.0, circle),
        1.0,
        band(circle, 0.02));
    colour = vec4(tint.rgb, tint.a * opacity * covers[shape]);
}
