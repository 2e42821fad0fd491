layout(location = 0) in vec2 position; // Points from the top left.
layout(location = 1) in vec4 paint;

out vec4 tint;

void main()
{
    tint = paint;
    gl_Position = vec4((position / viewSize.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
