# For a lab in which an autoscaler shares terraform_data.service with Terraform, and var.image ships.
showcase {
  title = "Apply a new image while there are 11 replicas"
  lanes = ["terraform_data.service input.replicas", "terraform_data.service input.image"]

  # An apply of the starter's code plays the autoscaler. A new object takes the number even where all of input is ignored.
  use_code "start" { quiet = true }
  tf "apply -var replicas=11 -replace=terraform_data.service -target=terraform_data.service" { quiet = true }
  use_code "learner" { quiet = true }

  say { text = "It is a busy day, and the autoscaler has raised the number of replicas to 11. The pipeline applies a new image with your code." }
  tf "apply -var image=shop:99" {
    expect = (
      action(run, "terraform_data.service") == "update" &&
      attr("terraform_data.service", "input.image") == "shop:99" &&
      tostring(attr("terraform_data.service", "input.replicas")) == "11"
    )
  }
  say { text = "The service runs `shop:99`, and it still has the autoscaler's 11 replicas." }
}
