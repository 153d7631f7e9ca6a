floof_tests(platform floof_platform)
