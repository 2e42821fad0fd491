// For the shadow map, which keeps nothing but depth.
void main()
{
}
