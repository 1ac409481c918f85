resource "random_integer" "port" {
  min = 8000
  max = 8999
}

resource "terraform_data" "monitor" {
  triggers_replace = random_integer.port.result
}
