layout(location = 0) in vec4 placement; // The block's lowest corner, and how opaque its faces are beside its edges.
layout(location = 1) in vec4 paint;

out vec2 onFace;
flat out vec4 tint;
flat out float fill;

// Only the three faces that the eye can see are drawn, two triangles each.
void main()
{
    int axis = gl_VertexID / 6;
    onFace = quadCorner(gl_VertexID);
    vec3 middle = placement.xyz + 0.5;
    vec3 corner;
    corner[axis] = eye[axis] > middle[axis] ? 1.0 : -1.0;
    corner[(axis + 1) % 3] = onFace.x;
    corner[(axis + 2) % 3] = onFace.y;

    tint = paint;
    tint.a *= step(0.5, abs(eye[axis] - middle[axis]));
    fill = placement.w;
    gl_Position = worldToClip * vec4(mix(middle + corner * 0.5, eye.xyz, 0.004), 1.0);
}
