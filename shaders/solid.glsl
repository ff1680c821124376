void main() {
	color = finish(to_fixed(uniforms[0]));
}
