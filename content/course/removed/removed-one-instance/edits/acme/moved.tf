moved {
  from = local_file.database["acme"]
  to   = local_file.acme
}
