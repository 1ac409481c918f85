terraform {
  required_version = ">= 1.9"
}

resource "terraform_data" "server" {
  input = "10.0.0.7"

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.input} >> retired.txt"
  }
}
