removed {
  from = terraform_data.server
  lifecycle { destroy = true }
  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.input} >> retired.txt"
  }
}
