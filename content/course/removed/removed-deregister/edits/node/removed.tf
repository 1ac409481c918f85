removed {
  from = local_file.node

  lifecycle {
    destroy = true
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.filename} >> journal.txt"
  }
}
