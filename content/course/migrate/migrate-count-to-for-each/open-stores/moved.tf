moved {
  from = random_id.database[0]
  to   = random_id.database["oslo"]
}

moved {
  from = random_id.database[2]
  to   = random_id.database["cairo"]
}

moved {
  from = local_file.config[0]
  to   = local_file.config["oslo"]
}

moved {
  from = local_file.config[2]
  to   = local_file.config["cairo"]
}
