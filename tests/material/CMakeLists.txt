floof_tests(material floof_material)
