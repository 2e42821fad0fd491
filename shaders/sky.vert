out vec3 way;

// A quad from the horizon to the top of the view, behind everything.
void main()
{
    float slope = 0.5 * viewSize.y / viewRight.w;
    float level = clamp(-viewForward.y / max(viewUp.y * slope, 1e-4), -1.0, 1.0);
    vec2 corner = stripCorner(gl_VertexID);
    corner.y = max(corner.y, level);
    way = viewForward.xyz + (viewRight.xyz * corner.x * viewSize.x / viewSize.y + viewUp.xyz * corner.y) * slope;
    gl_Position = vec4(corner, 1.0, 1.0);
}
