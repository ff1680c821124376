// Lays the enlarged periphery over the inset, with the weights of merge.c.
void main() {
	float radius = uniforms[11].z, band = uniforms[11].w, ratio = uniforms[7].z;
	float fade = smoothstep(0., max(band, 1e-4), distance(gl_FragCoord.xy, uniforms[11].xy) - radius);
	vec2 at = ((gl_FragCoord.xy + 1.) * ratio - uniforms[7].xy) / vec2(textureSize(texture0, 0));
	color = mix(vec4(0, 0, .5, .5) * uniforms[7].w, vec4(texture(texture0, at).rgb, 1), fade);
}
