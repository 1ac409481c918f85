resource "local_file" "database" {
  for_each = { globex = "us" }

  filename = "out/${each.key}.db"
  content  = "Stored in ${each.value}\n"
}
