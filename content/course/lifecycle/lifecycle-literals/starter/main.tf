resource "random_id" "shop" {
  byte_length = 4
}

resource "local_file" "database" {
  filename = "out/orders.db"
  content  = "orders of shop ${random_id.shop.hex}\n"

  lifecycle {
    prevent_destroy = var.protect
  }
}

resource "local_file" "server" {
  filename = "out/web-${var.release}"
  content  = "shop = ${random_id.shop.hex}\nrelease = ${var.release}\n"

  lifecycle {
    create_before_destroy = var.zero_downtime
  }
}

resource "random_pet" "worker" {
  prefix = "worker"

  lifecycle {
    replace_triggered_by = [var.revision]
  }
}
