resource "local_file" "database" {
  for_each = { acme = "eu", globex = "us" }

  filename = "out/${each.key}.db"
  content  = "Stored in ${each.value}\n"
}
