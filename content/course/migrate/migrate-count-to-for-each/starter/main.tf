# Each store keeps its sales in a database of its own.
resource "random_id" "database" {
  count = length(var.stores)

  prefix      = "sales-"
  byte_length = 4
}

resource "local_file" "config" {
  count = length(var.stores)

  filename = "out/${var.stores[count.index]}.conf"
  content  = "database = ${random_id.database[count.index].hex}\n"
}
