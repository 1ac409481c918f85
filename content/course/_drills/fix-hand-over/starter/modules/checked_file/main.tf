{{ module_code }}
