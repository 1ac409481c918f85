variable "{{ variable }}" {
  default = "v1"
}

resource "local_file" "{{ service }}" {
  filename = "{{ filename }}"
  content  = "serving ${var.{{ variable }}}"
{{ ending }}

{{ other }}
