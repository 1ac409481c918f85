variable "text" {
  default = "draft"
}

resource "terraform_data" "note" {
  input = var.text
}
