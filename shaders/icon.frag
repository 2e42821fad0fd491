flat in vec3 tint;
flat in vec4 outline;

out vec4 colour;

void main()
{
    vec2 offset = gl_PointCoord * 2.0 - 1.0;
    if (dot(vec3(abs(offset), 1.0 - offset.y), outline.xyz) > 1.0 + outline.z * 0.2) {
        discard;
    }
    // A dark foot parts each from the next, and from ground of the same lightness.
    colour = vec4(offset.y > 1.0 - outline.w && outline.w < 0.8 ? tint * 0.45 : tint * 0.95, 1.0);
}
