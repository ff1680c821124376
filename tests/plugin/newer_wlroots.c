// Stands in for a release of wlroots that fovea does not know.
const char *wlr_renderer_autocreate(void *backend);

const char *wlr_renderer_autocreate(void *backend) {
	return "its own renderer";
}
