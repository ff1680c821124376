shared_module('probe', 'probe.c', dependencies: detector_dep)
