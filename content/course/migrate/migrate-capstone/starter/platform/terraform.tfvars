environment = "production"
backup_days = 35
