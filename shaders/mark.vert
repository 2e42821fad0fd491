layout(location = 0) in vec4 placement; // The middle, and the radius.
layout(location = 1) in vec4 paint;
layout(location = 2) in uint kind;

out vec2 offset;
flat out vec4 tint;
flat out uint shape;

void main()
{
    offset = stripCorner(gl_VertexID);
    tint = paint;
    shape = kind;
    vec3 point = placement.xyz + vec3(offset.x, 0.0, offset.y) * placement.w;
    // Moved toward the eye, which keeps it in the same place on the screen but clear of the ground.
    vec3 toEye = eye.xyz - point;
    point += normalize(toEye) * (0.06 + length(toEye) * 0.002);
    gl_Position = worldToClip * vec4(point, 1.0);
}
