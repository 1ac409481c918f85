environment = "staging"
backup_days = 3
