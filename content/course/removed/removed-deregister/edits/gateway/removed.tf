removed {
  from = local_file.gateway
  lifecycle { destroy = true }
  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.id} >> retired.txt"
  }
}
