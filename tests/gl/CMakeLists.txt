floof_tests(gl floof_platform)
