// The GLSL version of quad_vertices(). attribute0 is a corner in pixels, and a shift that the
// fragment shaders add to a pixel's position.
flat out ivec2 shift;

void main() {
	shift = ivec2(attribute0.zw);
	gl_Position = vec4(2.0 * attribute0.xy / viewport - 1.0, 0.0, 1.0);
}
