floof_tests(core floof_core)
