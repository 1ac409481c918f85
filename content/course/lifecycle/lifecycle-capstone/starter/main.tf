resource "random_id" "shop" {
  byte_length = 4
}

# --- Storage

resource "local_file" "ledger" {
  filename = "out/ledger.db"
  content  = "payments of shop ${random_id.shop.hex}\n"
}

resource "local_file" "cache" {
  filename = "out/cache.db"
  content  = "cache of shop ${random_id.shop.hex}\n"
}

# --- Serving

resource "local_file" "gateway" {
  filename = "out/gateway"
  content  = "shop = ${random_id.shop.hex}\nrelease = ${var.release}\n"
}

resource "terraform_data" "service" {
  input = {
    replicas = var.replicas
    image    = "shop:${var.release}"
  }
}

# --- Batch jobs

resource "terraform_data" "template" {
  input = var.image
}

resource "random_pet" "worker" {
  count = 2

  prefix = "worker"
}
