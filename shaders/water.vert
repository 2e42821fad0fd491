layout(location = 0) in vec3 position;

out vec3 place;

void main()
{
    place = position - vec3(0.0, 0.2, 0.0);
    gl_Position = worldToClip * vec4(place, 1.0);
}
