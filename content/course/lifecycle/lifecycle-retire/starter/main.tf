# Every environment runs this file.

resource "random_id" "shop" {
  byte_length = 4
}

resource "local_file" "old_db" {
  count = var.keep_old ? 1 : 0

  filename = "out/old.db"
  content  = "orders of shop ${random_id.shop.hex}, old schema\n"

  lifecycle {
    prevent_destroy = true
  }
}

resource "local_file" "new_db" {
  filename = "out/new.db"
  content  = "orders of shop ${random_id.shop.hex}, new schema\n"

  lifecycle {
    prevent_destroy = true
  }
}
