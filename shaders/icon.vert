// A unit who is too far away for a shape is one point, which is the least that a renderer can be asked to draw.
layout(location = 0) in vec4 placement; // His middle, and his size in metres.
layout(location = 1) in vec4 paint;
layout(location = 2) in uint kind;

flat out vec3 tint;
flat out vec4 outline; // How much |x|, |y| and y count toward the rim, and the width of a pixel.

void main()
{
    // As Emblem: square, triangle, diamond and bar.
    const vec3 outlines[4] = vec3[](vec3(0.0), vec3(1.0, 0.0, 0.5), vec3(0.72, 0.72, 0.0), vec3(0.0, 1.5, 0.0));
    vec3 toEye = eye.xyz - placement.xyz;
    gl_PointSize = max(placement.w * viewRight.w / -dot(toEye, viewForward.xyz), 2.0) * viewUp.w;
    tint = mix(paint.rgb, horizon.rgb, hazeAt(placement.xyz) * 0.5);
    outline = vec4(gl_PointSize < 3.5 ? vec3(0.0) : outlines[kind], 2.0 / gl_PointSize);
    // Nearer than he is, so that woods do not hide an army.
    gl_Position = worldToClip * vec4(placement.xyz + toEye * min(10.0 / length(toEye), 0.5), 1.0);
}
