resource "random_id" "shop" {
  byte_length = 4
}

# An autoscaler watches this service.
resource "terraform_data" "service" {
  input = {
    replicas = var.replicas
    image    = var.image
  }
}

resource "local_file" "banner" {
  filename = "out/banner.txt"
  content  = "Welcome to shop ${random_id.shop.hex}.\n"
}
