# Each store keeps its sales in a database of its own.
resource "random_id" "database" {
  for_each = toset(var.stores)

  prefix      = "sales-"
  byte_length = 4
}

resource "local_file" "config" {
  for_each = toset(var.stores)

  filename = "out/${each.key}.conf"
  content  = "database = ${random_id.database[each.key].hex}\n"
}
