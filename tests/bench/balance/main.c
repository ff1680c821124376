// usage: bench [outputs|jump|paced|simulated|gpu]
#include "bench/balance/benchmarks.h"
#include "support/expect.h"
#include <stdbool.h>
#include <string.h>

int main(int argc, char **argv) {
	static const struct {
		const char *name;
		void (*run)(void);
	} parts[] = {{"outputs", bench_outputs}, {"jump", bench_jump}, {"paced", bench_paced},
		{"simulated", bench_simulated}, {"gpu", bench_gpu}};
	setlinebuf(stdout);
	bool known = false;
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (argc == 1 || strcmp(argv[1], parts[i].name) == 0) {
			parts[i].run();
			known = true;
		}
	}
	if (!known) {
		fputs("usage: bench balance [outputs|jump|paced|simulated|gpu]\n", stderr);
	}
	return known ? 0 : 2;
}
