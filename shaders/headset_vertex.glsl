// The GLSL version of headset_vertex.c. attribute0 is a corner in the mesh's pixels and its green
// ray, and attribute1 its blue and red rays. plugin/headset/gpu.c lists the uniforms.
out vec2 blue, green, red, ray;
out float misses;

vec2 texel_of(vec2 tangents) {
	vec3 from = vec3(tangents, 1), eye = uniforms[3].xyz;
	vec3 to = vec3(dot(uniforms[0].xyz, from), dot(uniforms[1].xyz, from), dot(uniforms[2].xyz, from));
	float a = dot(to.xz, to.xz), b = dot(eye.xz, to.xz), square = b * b + a * (1. - dot(eye.xz, eye.xz));
	bool curved = uniforms[3].w != 0.;
	float reach = curved ? (sqrt(max(square, 0.)) - b) / a : (1. - eye.z) / to.z;
	vec3 hit = eye + reach * to;
	if (!(reach > 0. && (curved ? square >= 0. && a > .001 && hit.z > -.95 : to.z > .02))) {
		misses = 1.;
		return vec2(0);
	}
	vec3 point = vec3(curved ? atan(hit.x, hit.z) : hit.x, hit.y, 1);
	return vec2(dot(uniforms[4].xyz, point), dot(uniforms[5].xyz, point));
}

void main() {
	misses = 0.;
	ray = attribute0.zw;
	green = texel_of(ray);
	blue = texel_of(attribute1.xy);
	red = texel_of(attribute1.zw);
	gl_Position = vec4((attribute0.xy - uniforms[6].xy) / viewport * 2. - 1., 0, 1);
}
