resource "terraform_data" "database" {
  input = {
    name = "orders"
    disk = { size = var.size, speed = var.speed }
  }
}
