#ifndef TESTS_BENCH_BALANCE_BENCHMARKS_H
#define TESTS_BENCH_BALANCE_BENCHMARKS_H

void bench_outputs(void);
void bench_jump(void);
void bench_paced(void);
void bench_simulated(void);
void bench_gpu(void);

#endif
