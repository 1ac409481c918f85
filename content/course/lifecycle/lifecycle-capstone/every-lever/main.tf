resource "random_id" "shop" {
  byte_length = 4

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
  }
}

# --- Storage

resource "local_file" "ledger" {
  filename = "out/ledger.db"
  content  = "payments of shop ${random_id.shop.hex}\n"

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
    replace_triggered_by  = [terraform_data.template]
  }
}

resource "local_file" "cache" {
  filename = "out/cache.db"
  content  = "cache of shop ${random_id.shop.hex}\n"

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
    replace_triggered_by  = [terraform_data.template]
  }
}

# --- Serving

resource "local_file" "gateway" {
  filename = "out/gateway"
  content  = "shop = ${random_id.shop.hex}\nrelease = ${var.release}\n"

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
    replace_triggered_by  = [terraform_data.template]
  }
}

resource "terraform_data" "service" {
  input = {
    replicas = var.replicas
    image    = "shop:${var.release}"
  }

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
    replace_triggered_by  = [terraform_data.template]
  }
}

# --- Batch jobs

resource "terraform_data" "template" {
  input = var.image

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
  }
}

resource "random_pet" "worker" {
  count = 2

  prefix = "worker"

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = true
    ignore_changes        = all
    replace_triggered_by  = [terraform_data.template]
  }
}
