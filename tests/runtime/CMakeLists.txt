floof_tests(runtime floof_runtime)
