grading = 2

task = <<-EOT
  {{ need }}
  Apply, without destroying or creating anything. Staging runs the same code next week, and must keep its objects too.
EOT

takeaway = "{{ takeaway }}"

include "drills-moves" {
  moves = {{ moves }}
}

solution "moved" {
  title = "Change the code, and add a moved block"

  copy "edited" {}
  copy "moved.tf" {}
  tf "get" {}
  tf "apply" {}
}

mistake "not-moved" {
  title = "Change the code, and apply"
  fails = "same-objects"

  copy "edited" {}
  tf "get" {}
  tf "apply" {}
}

mistake "other-forgotten" {
  title = "Drop another object from state"
  fails = "others-untouched"

  tf "state rm local_file.{{ files[0].name }}" {}
}
