resource "terraform_data" "settings" {
  input = var.log_level
}

resource "random_id" "app" {
  byte_length = 2
}
